"""Scripts and styles are served without their comments."""

import pytest
from django.core.files.base import ContentFile

from konsite.static_files import LeanStorage, lean


def test_comments_and_indents_go_and_every_line_keeps_its_number():
    source = "// Why.\n/**\n * `a`\n */\nif (a) {\n  /** @type {B} */ (b).go('//'); /* c */\n}\n"
    assert lean(source) == "\n\n\n\nif (a) {\n/** @type {B} */ (b).go('//'); /* c */\n}\n"


@pytest.mark.parametrize("source", ["a = `\n  // b\n`;", "a = 'b\\\n  c';"])
def test_a_string_that_spans_lines_is_left_alone(source):
    assert lean(source) == source


@pytest.mark.parametrize(
    ("name", "kept"), [("js/a.js", False), ("js/vendor/a.js", True), ("admin/js/a.js", True)]
)
def test_the_work_of_others_keeps_its_licence(tmp_path, name, kept):
    LeanStorage(location=tmp_path).save(name, ContentFile(b"// MIT\ngo();"))
    assert ("MIT" in (tmp_path / name).read_text()) == kept
