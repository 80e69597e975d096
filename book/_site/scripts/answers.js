// A reader's answers, which never leave the browser. CONTRIBUTING.md gives the format.
const KEY = "good-and-bad-diversity";
const VERSION = 1;
const blank = () => ({ version: VERSION, questions: {}, exercises: {} });

// Returns null for what this edition cannot read, so that it is never overwritten.
const load = () => {
  try {
    const stored = JSON.parse(localStorage.getItem(KEY)) ?? blank();
    return stored.version === VERSION && stored.questions && stored.exercises ? stored : null;
  } catch {
    return null;
  }
};

export const recall = (kind, number) => load()?.[kind][number];

// Reads afresh each time, so that two tabs keep each other's answers. True if it is kept.
export const remember = (kind, number, answer) => {
  const stored = load();
  if (!stored) return false;
  stored[kind][number] = answer;
  try {
    localStorage.setItem(KEY, JSON.stringify(stored));
  } catch {
    return false;
  }
  dispatchEvent(new Event("storage"));
  return true;
};

export const forgetAll = () => localStorage.removeItem(KEY);
