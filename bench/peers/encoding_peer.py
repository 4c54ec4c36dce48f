"""The baseline for `evoquant sentiment`: the transformers pipeline, in batches sorted by length.

usage: encoding_peer.py MODEL NEWS.json
"""

import json
import sys
from pathlib import Path

from transformers import pipeline

texts = sorted((item["text"] for item in json.loads(Path(sys.argv[2]).read_text())), key=len)
encode = pipeline("feature-extraction", sys.argv[1], device="cpu")
vectors = [state[0].mean(0) for state in encode(texts, batch_size=32, return_tensors=True, truncation=True)]
print(json.dumps({"vectors": len(vectors)}))
