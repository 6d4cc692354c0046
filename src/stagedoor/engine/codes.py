"""Why a job fails. Outside programs rely on these codes."""

NO_INTENT = "AR-140"
INTENT_UNCLEAR = "AR-141"
WRITER_FAILED = "AR-150"
NOTHING_USABLE = "AR-151"
UNEXPECTED = "AR-199"
