import asyncio
import random

import pytest

from hypercolor_engine.model.errors import BadArgumentError, ConflictError
from hypercolor_engine.store.uploads import MAX_UPLOAD_BYTES, MAX_UPLOADS, Uploads
from tests.engine.helpers import blamed
from tests.support.uploads import upload


def test_a_file_arrives_whole_and_bad_chunks_are_refused(engine):
    content, folder = random.randbytes(1_300_000), engine.data_dir / "uploads"
    whole = upload(engine, content)
    assert (folder / whole).read_bytes() == content
    engine.call("cancel_upload", upload_id=whole)

    assert blamed(engine, "upload_chunk", data="", size=MAX_UPLOAD_BYTES + 1) == "size"
    assert blamed(engine, "upload_chunk", data="") == "size"
    assert blamed(engine, "upload_chunk", data="é", size=3) == "data"
    assert blamed(engine, "upload_chunk", data="YWJj", size=2) == "data"
    assert blamed(engine, "upload_chunk", data="", upload_id="../token") == "upload_id"
    assert not list(folder.iterdir())

    key = engine.call("upload_chunk", data="YWJj", size=6)["upload_id"]
    assert blamed(engine, "upload_chunk", data="ZA==", upload_id=key, offset=4) == "offset"
    for _ in range(2):
        assert engine.call("upload_chunk", data="ZGVm", upload_id=key, offset=3)["received"] == 6
    assert (folder / key).read_bytes() == b"abcdef"

    engine.kill()
    engine.start()
    assert not folder.exists()


async def test_only_a_whole_upload_is_taken_and_an_abandoned_one_expires(tmp_path):
    uploads = Uploads(tmp_path / "uploads", expiry_s=0.3)
    first, *_ = [uploads.begin(2) for _ in range(MAX_UPLOADS)]
    with pytest.raises(ConflictError):
        uploads.begin(1)
    await uploads.write(first, 0, b"a")
    with pytest.raises(BadArgumentError, match="only 1 of its 2 bytes"):
        uploads.finished(first.id)
    await uploads.write(first, 1, b"b")
    assert uploads.finished(first.id).read_bytes() == b"ab"

    await asyncio.sleep(0.4)
    assert not first.path.exists()
    with pytest.raises(BadArgumentError, match="larger than"):
        uploads.finished(uploads.begin(2).id, most_bytes=1)
