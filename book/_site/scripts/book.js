import "./contents.js";
import "./explorer.js";
import "./page.js";
import "./questions.js";
