"""Sharing a list: its link and QR code, text for a chat, its files and the printed roster."""

from flask import Blueprint, request
from markupsafe import Markup

from fleetforge.app.exporting import export_warning
from fleetforge.core.codes import list_code
from fleetforge.exports.formats import export, export_text, formats_of
from fleetforge.files.text import file_stem
from fleetforge.web.pages.open_list import list_page
from fleetforge.web.visit import Page, download, visit

pages = Blueprint("sharing", __name__, url_prefix="/lists/<key>")

_LONGEST_SITE = 500


@pages.get("/share")
def share(key: str) -> Page:
    editor = visit().lists.editor(key)
    link = link_to(list_code(editor.report, with_notes=False))
    formats = formats_of(editor.catalogue).values()
    return list_page(
        "share",
        key,
        editor,
        tab="share",
        link=link,
        qr=qr_code(link),
        text=export_text(editor.report),
        formats=[(each, export_warning(editor, each.name)) for each in formats],
    )


@pages.post("/export")
def file(key: str) -> Page:
    editor, name = visit().lists.editor(key), request.values["format"]
    content = export(editor.report, name, allow_illegal=True)
    suffix = formats_of(editor.catalogue)[name].suffix
    return download(content, file_stem(editor.fleet.name, "fleet") + suffix)


def link_to(code: str) -> str:
    """A link to a published site. That of a served page leaves out the secret."""
    state = visit()
    own = request.headers.get("X-Site", "")[:_LONGEST_SITE] if state.is_published else ""
    return f"{state.site or own or request.host_url}#{code}"


def qr_code(text: str) -> Markup | None:
    """The text as an SVG; None if it is too long for a QR code."""
    import segno

    try:
        # A fixed mask spares trying all eight, which is most of the time that a code takes.
        code = segno.make_qr(text, error="l", mask=2)
    except segno.DataOverflowError:
        return None
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))
