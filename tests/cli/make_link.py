"""make_link.py HEADER [NAME=FILE...]: prints a link, made from docs/sharing.md alone. HEADER is JSON."""
import base64
import json
import pathlib
import sys
import zlib

header = json.loads(sys.argv[1])
files = [(name, pathlib.Path(path).read_bytes()) for name, _, path in (word.rpartition("=") for word in sys.argv[2:])]
if files:
    header["files"] = [[name, len(text)] for name, text in files]
packer = zlib.compressobj(wbits=-15)
packed = packer.compress(json.dumps(header).encode() + b"\n" + b"".join(text for _, text in files)) + packer.flush()
body = b"v1." + base64.urlsafe_b64encode(packed).rstrip(b"=")
print(f"https://example.org/?{'shared' if files else 'open=gallery'}#{body.decode()}.{zlib.crc32(body):08x}")
