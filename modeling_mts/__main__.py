"""`python -m modeling_mts` is `mts`; torchrun needs this form."""

import sys

from .cli import main

sys.exit(main())
