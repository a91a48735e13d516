"""The formats of this game's own, beside those that every game has."""

from fleetforge.core.system import Export
from fleetforge.systems.firestorm15.exports.markdown import fleet_markdown
from fleetforge.systems.firestorm15.exports.session import session_json
from fleetforge.systems.firestorm15.exports.text import fleet_text

EXPORTS = (
    Export("session", "Session, to play a game", ".session.json", session_json),
    Export("text", "Text, for forums and mail", ".txt", fleet_text),
    Export("markdown", "Markdown, for chat and forums", ".md", fleet_markdown),
)
