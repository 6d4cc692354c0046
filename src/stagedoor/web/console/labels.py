"""What operators read for the codes that programs use."""

from stagedoor.domain.conversation import FLAG_LABELS
from stagedoor.domain.phrase import Phrase
from stagedoor.operations.facts import KIND_LABELS

FACT_KINDS = KIND_LABELS

KINDS = {
    "text": Phrase("Text"),
    "photo": Phrase("Photo"),
    "paid": Phrase("Paid content"),
    "voice": Phrase("Voice note"),
    "sticker": Phrase("Sticker"),
    "file": Phrase("File"),
}
FLAGS = FLAG_LABELS
CHANNELS = {"webchat": Phrase("Web chat"), "webhook": Phrase("Webhook"), "telegram": Phrase("Telegram")}
MODES = {
    "draft": Phrase("Drafts only"),
    "assisted": Phrase("Assisted"),
    "auto": Phrase("Automatic"),
    "off": Phrase("No replies"),
}
OFFER_STATUSES = {
    "sent": Phrase("Sent"),
    "offered": Phrase("Offered"),
    "paid": Phrase("Purchased"),
    "refunded": Phrase("Refunded"),
}
PART_STATUSES = {
    "pending": Phrase("Waiting to be sent"),
    "sending": Phrase("Sending…"),
    "cancelled": Phrase("Cancelled before sending"),
    "failed": Phrase("Not delivered"),
    "unknown": Phrase("May not have arrived"),
}
TRIGGERS = {
    "message": Phrase("Reply to the fan"),
    "manual": Phrase("Operator's request"),
    "follow_up": Phrase("Follow-up"),
}
JOB_STATUSES = {
    "waiting": Phrase("Queued"),
    "running": Phrase("In progress"),
    "succeeded": Phrase("Succeeded"),
    "failed": Phrase("Failed"),
    "superseded": Phrase("Superseded"),
}
ORIGINS = {"classified": Phrase("classified"), "forced": Phrase("forced"), "rerouted": Phrase("rerouted")}
STEPS = {
    "intent": Phrase("Intent"),
    "strategy": Phrase("Strategy"),
    "memory": Phrase("Memory"),
    "thinking": Phrase("Thinking"),
    "validation": Phrase("Validation"),
    "redaction": Phrase("Writing"),
    "vocal_redaction": Phrase("Vocal writing"),
    "redaction_validation": Phrase("Writing validation"),
    "reply": Phrase("Reply agent"),
    "guards": Phrase("Guards"),
    "catalogue": Phrase("Catalogue"),
    "speech": Phrase("Speech"),
    "plan": Phrase("Plan"),
    "decision": Phrase("Decision"),
    "models": Phrase("Models"),
}
ALERT_CAUSES = {
    "crisis": FLAGS["crisis"],
    "minor": FLAGS["minor"],
    "handover": Phrase("Handed over"),
    "attention": Phrase("Needs attention"),
    "outage": Phrase("Model outage"),
    "budget": Phrase("Budget"),
    "channel": Phrase("Channel"),
}
ACTIONS = {
    "add_account": Phrase("Invited a person"),
    "add_fact": Phrase("Added a fact"),
    "cancel_follow_up": Phrase("Cancelled a follow-up"),
    "change_fan": Phrase("Changed a fan's card"),
    "change_rights": Phrase("Changed someone's rights"),
    "confirm_payment": Phrase("Confirmed a payment"),
    "create_key": Phrase("Created an API key"),
    "delete_creator": Phrase("Deleted a creator"),
    "delete_fact": Phrase("Deleted a fact"),
    "delete_file": Phrase("Deleted a file"),
    "dismiss_attention": Phrase("Marked a conversation as handled"),
    "dismiss_question": Phrase("Dismissed a question"),
    "draft_approved": Phrase("Approved a draft"),
    "draft_edited": Phrase("Edited and approved a draft"),
    "draft_rejected": Phrase("Rejected a draft"),
    "edit_fact": Phrase("Edited a fact"),
    "erase_fan": Phrase("Erased a fan"),
    "export_fan": Phrase("Exported a fan's data"),
    "hand_back": Phrase("Handed a chat back"),
    "import_telegram": Phrase("Imported Telegram chats"),
    "invite_again": Phrase("Made a password link"),
    "lift_flag": Phrase("Lifted a flag"),
    "link_telegram": Phrase("Linked a Telegram account"),
    "make_telegram_link": Phrase("Made a Telegram link"),
    "proposal_approved": Phrase("Approved a proposal"),
    "proposal_dismissed": Phrase("Dismissed a proposal"),
    "refund": Phrase("Recorded a refund"),
    "refund_stars": Phrase("Refunded Stars"),
    "remove_account": Phrase("Removed a person"),
    "request_reply": Phrase("Asked for a reply"),
    "resume_sending": Phrase("Resumed sending"),
    "revoke_key": Phrase("Revoked an API key"),
    "save_creator": Phrase("Changed settings"),
    "schedule_follow_up": Phrase("Scheduled a follow-up"),
    "see_alert": Phrase("Saw an alert"),
    "set_password": Phrase("Chose a password"),
    "sign_in": Phrase("Signed in"),
    "stop_sending": Phrase("Stopped all sending"),
    "take_over": Phrase("Took a chat over"),
    "unlink_telegram": Phrase("Unlinked a Telegram account"),
    "upload_file": Phrase("Uploaded a file"),
    "write": Phrase("Wrote to a fan"),
}
