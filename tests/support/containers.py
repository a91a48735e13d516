"""Lines put into every kind of file that players send."""

import html
import io
import struct
from email.message import EmailMessage

import docx
import openpyxl
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

_END, _FREE = 0xFFFFFFFE, 0xFFFFFFFF


def saved(save):
    file = io.BytesIO()
    save(file)
    return file.getvalue()


def mail(
    body, *attachments, page=None, sender="Zoë Kane <zoe@example.org>", subject="My list", **how
):
    message = EmailMessage()
    message["From"], message["Subject"] = sender, subject
    message["Date"] = "Mon, 02 Mar 2026 10:15:00 +0000"
    message.set_content(body, **how)
    if page:
        message.add_alternative(page, subtype="html")
    for name, data in attachments:
        message.add_attachment(data, "application", "octet-stream", filename=name)
    return message.as_bytes()


def divs(lines):
    return "".join(f"<div>{html.escape(each) or '<br>'}</div>" for each in lines)


def word(lines, change=lambda document: None):
    document = docx.Document()
    for each in lines:
        document.add_paragraph(each)
    change(document)
    return saved(document.save)


def word_xml(xml):
    return docx.oxml.parse_xml(xml.replace(">", f" {docx.oxml.ns.nsdecls('w')}>", 1))


def text_box(lines):
    inner = "".join(f"<w:p><w:r><w:t>{html.escape(each)}</w:t></w:r></w:p>" for each in lines)
    return word_xml(f"<w:r><w:pict><w:txbxContent>{inner}</w:txbxContent></w:pict></w:r>")


def workbook(rows, change=lambda sheet: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    change(book.active)
    return saved(book.save)


def pdf(*lines):
    """Each line is its distance from the left, and its text."""
    writer = PdfWriter()
    page = writer.add_blank_page(595, 842)
    font = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica"}
    fonts = {
        NameObject("/F"): DictionaryObject({NameObject(k): NameObject(v) for k, v in font.items()})
    }
    page[NameObject("/Resources")] = DictionaryObject(
        {NameObject("/Font"): DictionaryObject(fonts)}
    )
    stream = DecodedStreamObject()
    placed = (
        f"BT /F 12 Tf {x} {800 - 14 * n} Td ({text}) Tj ET " for n, (x, text) in enumerate(lines)
    )
    stream.set_data("".join(placed).encode())
    page.replace_contents(stream)
    return saved(writer.write)


def winmail(name, data):
    def attribute(kind, value):
        return struct.pack("<BHHI", 2, kind, 6, len(value)) + value + b"\0\0"

    return b"x\x9f>\x22\0\0" + attribute(0x8010, name.encode() + b"\0") + attribute(0x800F, data)


def outlook_mail(body, sender="Zoë Kane", attachment=None):
    """A .msg, as [MS-OXMSG] lays it out."""
    root = _properties(
        32, {0x1000: body, 0x0037: "My list", 0x0C1A: sender, 0x0C1F: "z@example.org"}
    )
    if attachment:
        name, data = attachment
        root["__attach_version1.0_#00000000"] = _properties(8, {0x3707: name, 0x3701: data})
    return _compound_file(root)


def _properties(header, values):
    streams, table = {}, bytes(header) + struct.pack("<HHIQ", 3, 0x340D, 6, 0x40000)
    for key, value in values.items():
        kind, data = (0x1F, value.encode("utf-16-le")) if isinstance(value, str) else (0x102, value)
        streams[f"__substg1.0_{key:04X}{kind:04X}"] = data
        table += struct.pack("<HHIQ", kind, key, 6, len(data))
    return streams | {"__properties_version1.0": table}


def _compound_file(root):
    """Small streams and storages in one [MS-CFB] file."""
    entries, small, chain = [["Root Entry", 5, _FREE, 1, 0, 0]], bytearray(), []

    def add(storage):
        first = len(entries)
        entries.extend([name, 2, first + n + 1, _FREE, 0, 0] for n, name in enumerate(storage))
        entries[-1][2] = _FREE
        for entry, value in zip(entries[first:], storage.values(), strict=True):
            if isinstance(value, dict):
                entry[1], entry[3] = 1, len(entries)
                add(value)
            else:
                blocks, entry[4:] = -(-len(value) // 64), (len(chain), len(value))
                chain.extend([*range(len(chain) + 1, len(chain) + blocks), _END])
                small.extend(value.ljust(64 * blocks, b"\0"))

    def packed(numbers):
        return struct.pack(f"<{len(numbers)}I", *numbers).ljust(512, b"\xff")

    add(root)
    sizes = [-(-len(small) // 512), -(-len(entries) // 4)]
    entries[0][4:] = 2, len(small)
    table = [0xFFFFFFFD, _END]
    for size in sizes:
        table += [*range(len(table) + 1, len(table) + size), _END]
    directory = b"".join(
        struct.pack(
            "<64sHBBIII36xIQ", name.encode("utf-16-le"), 2 * len(name) + 2, kind, 1, _FREE, *rest
        )
        for name, kind, *rest in entries
    )
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack(
        "<16x5H10x9I", 0x3E, 3, 0xFFFE, 9, 6, 1, 2 + sizes[0], 0, 4096, 1, 1, _END, 0, 0
    )
    parts = (packed(table), packed(chain), small.ljust(512 * sizes[0], b"\0"))
    return header.ljust(512, b"\xff") + b"".join(parts) + directory.ljust(512 * sizes[1], b"\0")


def _boxed(lines):
    return word([], lambda document: document.add_paragraph()._p.append(text_box(lines)))


CONTAINERS = {
    "list.txt": lambda lines: "\n".join(lines).encode(),
    "page.html": lambda lines: f"<html>{divs(lines)}".encode(),
    "plain.eml": lambda lines: mail("\n".join(lines)),
    "both.eml": lambda lines: mail("\n".join(lines), page=divs(lines)),
    "attached.eml": lambda lines: mail("Attached.", ("list.txt", "\n".join(lines).encode())),
    "outlook.msg": lambda lines: outlook_mail("\r\n".join(lines)),
    "list.docx": word,
    "box.docx": _boxed,
    "list.xlsx": lambda lines: workbook([each] for each in lines),
    "list.pdf": lambda lines: pdf(*((50, each) for each in lines)),
}
