"""The owner's text as HTML: a small part of Markdown, in which HTML and pictures stay text."""

from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

RULES = ["heading", "list", "blockquote", "emphasis", "link", "autolink", "newline", "escape"]


def as_html(text: str) -> SafeString:
    markdown = MarkdownIt("zero", {"breaks": True}).enable(RULES)
    tokens = markdown.parse(text)
    for token in tokens:
        # The page has its own main heading.
        if token.tag == "h1":
            token.tag = "h2"
    return mark_safe(markdown.renderer.render(tokens, markdown.options, {}))
