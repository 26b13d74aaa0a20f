"""Scripts and styles are served without their comments."""

import asyncio
import gzip

import pytest
from asgiref.sync import async_to_sync
from django.core.files.base import ContentFile

from konsite.static_files import LeanStorage, VersionedFiles, lean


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


def test_a_file_is_kept_once_for_each_encoding_however_it_is_asked_for(tmp_path):
    source = b"go();" * 100
    packed = gzip.compress(source)
    (tmp_path / "a.js").write_bytes(source)
    (tmp_path / "a.js.gz").write_bytes(packed)
    files = VersionedFiles(None, tmp_path, "/static/")

    @async_to_sync
    async def body_for(accepted):
        events = []

        async def send(event):
            events.append(event)

        headers = [(b"accept-encoding", accepted)]
        scope = {"type": "http", "method": "GET", "path": "/static/a.js", "headers": headers}
        await files(scope | {"query_string": b""}, asyncio.Event().wait, send)
        return events[1]["body"]

    for accepted in (b"gzip", b"gzip, deflate", b"deflate,gzip", b"gzip, a", b"gzip, b"):
        assert body_for(accepted) == packed
    assert body_for(b"identity") == body_for(b"gzip;q=0") == source
    assert len(files.answers) == 2
