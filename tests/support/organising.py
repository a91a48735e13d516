"""An event's folder to test the organiser's tools in."""

import io
import json
import zipfile
from email.message import EmailMessage

from fleetforge.core.context import head_of, parse_event
from fleetforge.files import limits
from fleetforge.files.documents import read_table
from fleetforge.organiser.desk import Desk
from support.paths import CONFORMANCE

CARDS = CONFORMANCE / "cards"
LEGAL = "Bastion, admiral\n3 Wardens\n4 Darts\n"  # 180 + 180 + 100.
ILLEGAL = "Bastion, admiral\n3 Wardens\n7 Darts\n"  # A Dart squadron holds at most 6.
DOUBTFUL = LEGAL + "2 Lanzzers\n"
PHOTO = b"\xff\xd8\xff\xe0\x00\x10JFIF\x00" + bytes(range(256))


def fleet_file(player=None, name="Line", darts=4):
    """The same fleet as LEGAL."""
    return (
        f"name = {json.dumps(name)}\n"
        + (f"player = {json.dumps(player)}\n" if player else "")
        + 'game = "tournament"\nmfv = 800\nfaction = "azure"\nsquadrons = [\n'
        '{ ships = [{ card = "bastion", admiral = true }] },\n'
        '{ ships = [{ card = "warden", count = 3 }] },\n'
        f'{{ ships = [{{ card = "dart", count = {darts} }}] }}]\n'
    )


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def mail(sender, body, day=1, attachments=None):
    message = EmailMessage()
    message["From"], message["Subject"] = sender, "My list"
    message["Date"] = f"{day} Jan 2026 10:00:00 +0000"
    message.set_content(body)
    for name, content in (attachments or {}).items():
        message.add_attachment(content, "application", "octet-stream", filename=name)
    return message.as_bytes()


class Office:
    """`event.toml` and a `lists` folder, under the conformance catalogue."""

    def __init__(self, root, run, files, players=(), event=""):
        self.root, self.run = root, run
        self.lists, self.event, self.report = root / "lists", root / "event.toml", root / "report"
        settings = f'name = "Open"\ngame = "tournament"\nmfv = 800\nplayers = {json.dumps(players)}'
        self.event.write_text(f"{settings}\n{event}", encoding="utf-8")
        self.lists.mkdir()
        self.put(files)

    def put(self, files):
        for name, content in files.items():
            (self.lists / name).parent.mkdir(parents=True, exist_ok=True)
            (self.lists / name).write_bytes(
                content.encode() if isinstance(content, str) else content
            )

    def check(self, *more, path=None):
        return self.run("check", path or self.lists, "--event", self.event, "--cards", CARDS, *more)

    def data(self, *more):
        return json.loads(self.check("--format", "json", *more).stdout)

    def by_name(self, key=None):
        return {self.short(e["file"]): e[key] if key else e for e in self.data()["lists"]}

    def short(self, file):
        return file.removeprefix(str(self.lists))[1:].replace("\\", "/")

    def notices(self):
        return [(each["kind"], each["player"]) for each in self.data()["notices"]]

    def desk(self):
        desk = Desk([self.lists], self.event, str(CARDS))
        list(desk.rechecking())
        return desk

    def written(self):
        found = (each for each in self.report.rglob("*") if each.is_file())
        return {each.relative_to(self.report).as_posix(): each.read_bytes() for each in found}


def read_event(path):
    """An event as its file states it, without looking for its catalogue."""
    data = read_table(path, limits.FLEET_BYTES)
    return parse_event(data, str(path), head_of(data, str(path)).system)
