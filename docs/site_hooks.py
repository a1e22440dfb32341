"""MkDocs hooks that publish the linked repository files that are outside ``docs/``.

Pages link to these files as ``../PATH``, so that the links also work in a clone.
"""

from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

REPOSITORY_FILES = (
    "CHANGELOG.md",
    "examples/acquisitions.py",
    "examples/chunking_lab.ipynb",
    "nltk_mbsp/models/README.md",
)


def on_files(files: Files, config: MkDocsConfig) -> Files:
    """Add each of ``REPOSITORY_FILES`` to the site, at its path in the repository."""
    repository = Path(config.config_file_path).parent
    for path in REPOSITORY_FILES:
        files.append(File.generated(config, path, abs_src_path=str(repository / path)))
    return files


def on_page_markdown(markdown: str, **kwargs: object) -> str:
    """Rewrite links between ``docs/`` and ``REPOSITORY_FILES``, which share the site's root."""
    for path in REPOSITORY_FILES:
        markdown = markdown.replace(f"](../{path}", f"]({path}")
    return markdown.replace("](docs/", "](")
