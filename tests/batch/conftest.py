import sys
from pathlib import Path

# Under the importlib mode of pytest, a test's own folder is not on the path.
sys.path.append(str(Path(__file__).parent))
