import hashlib

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from spoons_common.identity import Unauthenticated, player_id_of
from spoons_common.transfer_code import BadTransferCode, token_from_transfer_code, transfer_code_of

BASE32 = "0123456789abcdefghjkmnpqrstvwxyz"
TOKEN = BASE32[:26]
CODE = "0123-4567-89AB-CDEF-GHJK-MNPQ-RSJR"
tokens = st.text(BASE32, min_size=26, max_size=26)


@pytest.mark.parametrize("header", [f"Bearer {TOKEN}", f"bearer  {TOKEN} ", f"Transfer {CODE}"])
def test_a_player_id_is_the_start_of_the_tokens_sha_256(header):
    assert player_id_of(header) == hashlib.sha256(TOKEN.encode()).hexdigest()[:32]


@pytest.mark.parametrize(
    "header", [None, TOKEN, f"Basic {TOKEN}", f"Bearer {TOKEN[:21]}", f"Bearer {TOKEN * 5}"]
)
def test_a_bad_header_is_refused_without_repeating_the_token(header):
    with pytest.raises(Unauthenticated) as caught:
        player_id_of(header)
    assert TOKEN[:10] not in str(caught.value)


def test_a_transfer_code_is_the_token_grouped_with_a_checksum():
    assert transfer_code_of(TOKEN) == CODE


@pytest.mark.parametrize(
    "typed",
    [
        CODE.lower().replace("-", " ") + "\n",
        CODE.replace("-", ""),
        CODE.replace("-", "\u2013"),
        CODE.replace("0", "O").replace("1", "l"),
        f'"\u200b{CODE}".',
    ],
)
def test_a_transfer_code_is_understood_as_people_type_it(typed):
    assert token_from_transfer_code(typed) == TOKEN


@given(tokens, st.integers(0, 26), st.sampled_from(BASE32), st.booleans())
def test_any_one_wrong_character_or_swap_is_caught(token, place, wrong, swap):
    right = transfer_code_of(token).replace("-", "").lower()
    assert token_from_transfer_code(right) == token
    slip = right[place + 1] + right[place] if swap else wrong + right[place + 1]
    typed = right[:place] + slip + right[place + 2 :]
    assume(typed != right)
    with pytest.raises(BadTransferCode, match="typo"):
        token_from_transfer_code(typed)


@given(st.text(min_size=20, max_size=35))
def test_any_other_text_is_refused_cleanly(typed):
    try:
        token = token_from_transfer_code(typed)
    except BadTransferCode:
        return
    assert len(transfer_code_of(token)) == len(CODE)
