"""The peer of append.json: the same rows, each pass written and put on the disk, with no staging and no checkpoint."""
import os
import sys

passes, source, target = int(sys.argv[1]), sys.argv[2], sys.argv[3]
for i in range(passes):
    with open(source, "rb") as file:
        lines = file.readlines()
    with open(target, "ab") as file:
        file.writelines(lines[1:] if i else lines)
        file.flush()
        os.fsync(file.fileno())
