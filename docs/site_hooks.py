"""What MkDocs adds to the pages of docs/: the README, the examples and the API reference."""

import re
from pathlib import Path

import griffe
from mkdocs.structure.files import File

ROOT = Path(__file__).parents[1]
MODULES = ("bots", "batch", "gym", "pettingzoo", "reference")
IMPORT = "The examples assume `import tictactoe_rs as ttt`."
EXAMPLE = re.compile(r"^>>> .*(?:\n.+)*", re.MULTILINE)


def on_files(files, config):
    readme = (ROOT / "README.md").read_text("utf-8")
    pages = {"index.md": readme.replace("](docs/", "](")}
    for module in ("tictactoe_rs", *(f"tictactoe_rs.{name}" for name in MODULES)):
        pages[f"api/{module.split('.')[-1]}.md"] = f"# {module}\n\n{IMPORT}\n\n::: {module}\n"
    for name, text in pages.items():
        files.append(File.generated(config, name, content=text))
    for path in ROOT.glob("examples/*.*"):
        name = path.relative_to(ROOT).as_posix()
        files.append(File.generated(config, name, abs_src_path=str(path)))


def on_page_markdown(markdown, **_):
    """In the repository the examples are beside docs/, and in the site they are inside it."""
    return markdown.replace("../examples/", "examples/")


class FenceExamples(griffe.Extension):
    """Marks a docstring's examples as code, or Markdown would read `>>>` as a quotation."""

    def on_instance(self, *, obj, **_):
        if obj.docstring:
            obj.docstring.value = EXAMPLE.sub(r"```pycon\n\g<0>\n```", obj.docstring.value)
