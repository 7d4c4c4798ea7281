"""Prints jiwer's error total for a reference file and a hypothesis file."""

import json
import sys
from pathlib import Path

import jiwer

result = jiwer.process_words(*(Path(path).read_text() for path in sys.argv[1:3]))
print(json.dumps({"errors": result.substitutions + result.deletions + result.insertions}))
