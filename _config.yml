title: Good and Bad Diversity
author: the Good and Bad Diversity authors
copyright: "2027"
logo: book/_site/static/mark.svg
only_build_toc_files: true
exclude_patterns: [".*", "**/.*", "**/node_modules", "src", "tests"]

# The book's public address. Setting it adds the Binder and repository buttons, and
# completes the install command in downloaded chapters. The Pages workflow fills it in.
repository:
  url: ""
  branch: main

html:
  favicon: book/_site/static/mark.svg

execute:
  # Explorers draw their frames when a notebook runs, so stored outputs are never used.
  execute_notebooks: force
  timeout: 600
  stderr_output: warn

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath]

sphinx:
  extra_extensions:
    - sphinx.ext.autodoc
    - sphinx.ext.napoleon
  local_extensions:
    book_site: book/_site
  recursive_update: true
  config:
    autodoc_typehints: none
    autodoc_member_order: bysource
    copybutton_prompt_text: '>>> |\.\.\. '
    copybutton_prompt_is_regexp: true
    default_role: code
    html_context: {default_mode: auto}
    html_static_path: [book/_site/static]
    templates_path: [book/_site/templates]
    mathjax_path: mathjax.js
    myst_heading_anchors: 3
    napoleon_use_ivar: true
    napoleon_use_rtype: false
    nb_execution_raise_on_error: true
    nb_execution_show_tb: true
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    html_theme_options:
      # Without this, search appears twice and the phone menu does not open.
      navbar_persistent: []
      logo: {text: Good and Bad Diversity, alt_text: ""}
      show_toc_level: 2
      use_fullscreen_button: false
      pygments_light_style: a11y-high-contrast-light
      pygments_dark_style: a11y-high-contrast-dark
