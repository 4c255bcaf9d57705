import pytest
from hypothesis import given
from hypothesis import strategies as st

from tilenook.core.errors import BadInput
from tilenook.reading import decode

TEXTS = ["", "é", "8\n", "José\r\n", "maçã\nkiwi\n" * 999, "# coding: latin-1\nÅsa", "ß" * 3]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
@pytest.mark.parametrize("text", TEXTS, ids=lambda text: text[:9])
def test_text_reads_the_same_in_each_usual_encoding(text, encoding):
    assert decode(text.encode(encoding)).text == text


@given(st.text(st.characters(codec="utf-8", exclude_characters="\ufeff")))
def test_utf_8_is_never_taken_for_anything_else(text):
    assert decode(text.encode()).text == text


@given(
    st.binary(min_size=1)
    | st.binary().map(b"\xff\xfe".__add__)
    | st.binary().map(b"\xef\xbb\xbf".__add__)
)
def test_any_bytes_give_text(data):
    text = decode(data).text
    assert text.encode() or data.startswith((b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf"))


def test_a_code_page_is_used_only_where_utf_8_does_not_fit():
    assert {decode("żaba".encode(each), "cp1250").text for each in ("cp1250", "utf-8")} == {"żaba"}
    with pytest.raises(BadInput, match="not text in UTF-8, UTF-16 or cp1250"):
        decode(b"a\x81\xff", "cp1250")
