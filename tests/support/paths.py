from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CONFORMANCE = ROOT / "tests" / "conformance"
BATTLESCRIBE = ROOT.parent / "shared" / "battlescribe"
