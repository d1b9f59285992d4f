import bz2
import gzip
import io
import json
import lzma
import pickle
import tarfile
import zipfile

import pandas as pd
import pytest

from bpe import InputError
from bpe.text.reading import ENCODINGS
from bpe_explorer.corpus.text_file import MENDED, WHOLE_FILE, Upload, field_title
from bpe_explorer.server.limits import MB
from tests.support import sample

MESSAGES = ["नमस्ते दुनिया", 'Hyvää päivää, sanoi "Åke"; hei', "two\nlines", "NA", "007"]
TEXT = "\n".join(MESSAGES)
RECORDS = [
    {"id": at, "time": "2024-01-02 10:00:00.000000+00:00", "text": text, "lang": "x"}
    for at, text in enumerate(MESSAGES)
]
TABLE = pd.DataFrame(RECORDS)
JSON_LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)


def upload(files):
    encoded = {
        name: each.encode() if isinstance(each, str) else each for name, each in files.items()
    }
    return Upload(list(encoded.items()), MB)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def tarred(text):
    packed, member = io.BytesIO(), tarfile.TarInfo("a.txt")
    member.size = len(text)
    with tarfile.open(fileobj=packed, mode="w") as archive:
        archive.addfile(member, io.BytesIO(text))
    return packed.getvalue()


DATA_FILES = {
    "a.jsonl": JSON_LINES,
    "A.NDJSON": "\ufeff" + JSON_LINES.replace("\n", "\r\n\r\n"),
    "lines.json": JSON_LINES,
    "list.json": json.dumps(RECORDS, indent=2),
    "wrapped.json": json.dumps({"version": "one", "score": float("nan"), "rows": RECORDS}),
    "by-id.json": json.dumps({f"id-{record['id']}": record for record in RECORDS}),
    "pandas.json": TABLE.to_json(),
    "pandas.csv": TABLE.to_csv(),
    "semicolons.csv": TABLE.to_csv(sep=";", index=False),
    "titled.csv": "Our messages,,,\n\n" + TABLE.to_csv(index=False),
    "one-column.csv": TABLE[["text"]].to_csv(index=False),
    "excel.tsv": TABLE.to_csv(sep="\t", lineterminator="\r\n"),
    "a.jsonl.gz": gzip.compress(JSON_LINES.encode()),
    "mac.zip": zipped({"a/": "", "a/b.csv": TABLE.to_csv(), "__MACOSX/a/._b.csv": b"\0\0\0\5"}),
}


@pytest.mark.parametrize("name", DATA_FILES)
def test_a_data_file_gives_the_field_with_the_most_text(name):
    corpus = upload({name: DATA_FILES[name]}).read()
    assert (corpus.text, corpus.origin) == (TEXT, f"{name}, field “text”")


def test_chat_messages_are_read_in_order_whether_or_not_they_come_in_parts():
    parts = [{"type": "text", "text": "It is a kind of tokenizer."}]
    chat = [{"role": "user", "content": "What is BPE?"}, {"role": "assistant", "content": parts}]
    corpus = upload({"chat.jsonl": json.dumps({"messages": chat})}).read()
    assert corpus.text == "What is BPE?\nIt is a kind of tokenizer."


def test_the_many_keys_of_a_table_of_translations_are_not_fields():
    phrases = {f"button-{at}": "Save" for at in range(200)}
    assert upload({"en.json": json.dumps(phrases)}).read().text.split() == ["Save"] * 200


def test_another_field_or_the_whole_file_can_be_chosen():
    file = upload({"a.jsonl": JSON_LINES})
    file.read()
    assert file.fields == ["text", "lang", "time", WHOLE_FILE]
    file.field = "lang"
    assert file.read().text == "x\nx\nx\nx\nx"
    file.field = WHOLE_FILE
    assert (file.read().text, file.read().origin) == (JSON_LINES, "a.jsonl")


def test_a_cell_may_be_long_and_a_tsv_file_unquoted():
    assert upload({"a.csv": f"id,text\n1,{'low ' * 50_000}"}).read().size == 200_000
    assert upload({"a.tsv": 'id\ttext\n1\t"Hi," I said\n2\t"so'}).read().text == '"Hi," I said\n"so'


def test_any_key_can_be_shown():
    assert [field_title(key) for key in ("", "a\n b", "\ud83d")] == ["no name", "a b", "?"]


@pytest.mark.parametrize("is_zipped", [False, True])
def test_several_files_are_joined_and_those_left_out_are_counted(is_zipped):
    files = {"a.txt": "low", "b.jsonl.gz": DATA_FILES["a.jsonl.gz"], "c.json": '{"by": "me"}'}
    corpus = upload({"all.zip": zipped(files)} if is_zipped else files).read()
    assert corpus.text == f"low\n{TEXT}"
    assert corpus.origin.endswith("field “text”, leaving out 1 file without that field")


BOOK = sample("languages/training/german.txt").encode()
REFUSED = {
    "a.PDF": (b"%PDF-1.4 in plain ASCII", "a.PDF: .* paste it"),
    "a.docx": (zipped({"a.xml": "low"}), "formatted document"),
    "a.xlsx": (zipped({"a.xml": "low"}), "Save it as CSV"),
    "a.png": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
    "a.tar": (tarred(b"low"), "not a text file"),
    "a.tar.gz": (gzip.compress(tarred(BOOK)), "a.tar: This is not a text file"),
    "a.xz": (lzma.compress(BOOK), "not a text file"),
    "a.bz2": (bz2.compress(BOOK), "not a text file"),
    "a.pickle": (pickle.dumps([BOOK]), "not a text file"),
    "zip.txt": (zipped({"a.txt": BOOK}), "not a text file"),
    "nested.zip": (zipped({"b.zip": zipped({"a.txt": "low"})}), "b.zip: This is not a text file"),
    "cut.zip": (zipped({"a.txt": BOOK})[:-30], "cut.zip cannot be unpacked"),
    "cut.gz": (gzip.compress(BOOK)[:-30], "cut.gz cannot be unpacked"),
    "bzip2.zip": (zipped({"a.txt": BOOK}, zipfile.ZIP_BZIP2), "cannot be unpacked"),
    "large.gz": (gzip.compress(b"a" * (MB + 1)), "takes 1 MB in all"),
    "large.zip": (zipped({"a": "a" * MB, "b": "b"}), "takes 1 MB in all"),
    "many.zip": (zipped({str(at): "a" for at in range(1001)}), "takes 1,000 files"),
    "empty.zip": (zipped({}), "empty.zip is empty"),
    "empty.txt": ("\n".encode("utf-16"), "empty.txt is empty"),
    "numbers.json": ("[1, 2]", "no field with text"),
    "cut.jsonl": (JSON_LINES[:-9], "cut.jsonl: Line 5 is not valid JSON"),
    "deep.json": ("[" * 100_000, "nested too deeply"),
    "quote.csv": ('id,text\n1,"low"er\n2,low', "Line 2 is not valid CSV"),
    "wide.csv": ("id,text\n1,low\n2,low, lower\n3,low", "Row 3 has more cells"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_its_cause(name):
    data, cause = REFUSED[name]
    with pytest.raises(InputError, match=cause):
        upload({name: data}).read()


def test_the_limit_itself_is_taken():
    assert upload({"a.gz": gzip.compress(b"a" * MB)}).read().size == MB


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_each_offered_encoding_reads_under_its_own_name(encoding):
    letter = next(each for each in "éжαאعก猫" if each.encode(encoding, "ignore"))
    file = upload({"a.txt": f"low {letter}.\r\n".encode(encoding)})
    file.encoding = encoding
    assert file.read().text == f"low {letter}.\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("text", ["low", "café"])
def test_utf8_needs_no_remark(text, encoding):
    assert upload({"a.txt": text.encode(encoding)}).read().origin == "a.txt"


def test_bad_bytes_are_replaced_on_request_and_shown():
    file = upload({"a.txt": "Rücken\nKäfer\n".encode() + b"caf\xe9"})
    with pytest.raises(InputError, match="Line 3 is not in UTF-8"):
        file.read()
    file.encoding = MENDED
    assert (file.read().text, file.sample[2]) == ("Rücken\nKäfer\ncaf\ufffd", "caf\ufffd")


def test_a_chosen_encoding_leaves_files_in_utf_8_alone():
    file = upload({"a.txt": "Rücken", "b.txt": "ağaç".encode("cp1254")})
    file.encoding = "cp1254"
    assert file.read().text == "Rücken\nağaç"
