site_name: nltk_mbsp
site_description: A fast memory-based shallow parser for NLTK
site_dir: build/site
use_directory_urls: false # Links then also work when the site is opened from disk.

hooks:
  - docs/site_hooks.py
exclude_docs: |
  /site_hooks.py
  __pycache__/
watch:
  - nltk_mbsp

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: material
  font: false # The default fonts would be requested from another host.
  features:
    - navigation.footer
    - navigation.sections
extra_css:
  - style.css

markdown_extensions:
  - def_list
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            docstring_style: numpy
            docstring_section_style: list
            filters: ["!^_"]
            inherited_members: true
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_root_heading: true
            show_source: false

nav:
  - Getting started:
      - Introduction: index.md
      - tutorial.md
      - glossary.md
  - Stages:
      - tokenizer.md
      - tagging-and-chunking.md
      - lemmatizer.md
      - relations.md
      - entities.md
      - parser.md
  - Using a parse:
      - objects.md
      - formats.md
      - patterns.md
      - triples.md
      - commands.md
      - corpora.md
  - Training and evaluation:
      - learners.md
      - classifier.md
      - other-languages.md
      - scoring.md
  - Compatibility:
      - MBSP: mbsp.md
      - TiMBL: timbl.md
      - MBT: mbt.md
      - servers.md
  - API reference:
      - Overview: api/index.md
      - api/parser.md
      - api/tokenizer.md
      - api/stages.md
      - api/text.md
      - api/learn.md
      - api/eval.md
      - api/compatibility.md
  - About:
      - benchmarks.md
      - nltk_mbsp/models/README.md
      - CHANGELOG.md
      - contributing.md
