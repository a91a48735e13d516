from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CONFORMANCE = ROOT / "tests" / "conformance"
FORMATS_1 = ROOT / "tests" / "formats-1"
BATTLESCRIBE = ROOT.parent / "shared" / "battlescribe"
