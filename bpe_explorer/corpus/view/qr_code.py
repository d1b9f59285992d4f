"""A link as a QR code, for a class to scan."""

import re
from urllib.parse import urlsplit

import segno
import streamlit as st

from bpe_explorer.server.cache import remember
from bpe_explorer.server.messages import notice

LONGEST_LINK = 850  # characters, which take 97 squares a side and hold a paragraph in any script
THIS_COMPUTER = r"(.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|::1?"


def show_qr_code(link: str) -> None:
    with st.container(key="qr_code", gap="xxsmall"):
        if len(link) > LONGEST_LINK:
            notice("This link is too long for a QR code. Send the link itself.")
            return
        st.image(_picture(link), width="stretch", alt="A QR code of the link")
        if re.fullmatch(THIS_COMPUTER, urlsplit(link).hostname or ""):
            st.caption("Only this computer can open this address. For a class, use a hosted copy.")


@remember
def _picture(link: str) -> str:
    # Black on white in the dark theme too, since some cameras read nothing else.
    return str(segno.make_qr(link).svg_data_uri(light="white", omitsize=True))
