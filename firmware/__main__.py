"""`python -m firmware` is the `tetrix-xl` command."""

import gc
import os

# numpy would start a thread and reserve memory for each core, for linear algebra that is never done here.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Importing makes little garbage, and looking for it takes a fifteenth of the start. The command line turns
# the collector on again when its command is loaded.
gc.disable()

from firmware.cli import main  # noqa: E402

if __name__ == "__main__":
    main()
