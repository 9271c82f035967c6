"""For example: "every email address", "the phone numbers"."""

from taskpilot.actions import ExtractEmails, ExtractPhones
from taskpilot_api.planning.grammar.words import choice, determiners, maybe, phrase

subject = (
    determiners
    >> maybe("contact|unique")
    >> choice(
        {
            "emails|e-mails|email address|email addresses|e-mail address|e-mail addresses"
            "|mail addresses|email ids": ExtractEmails(),
            "phone number|phone numbers|telephone number|telephone numbers|tel numbers|phone #s"
            "|phones": ExtractPhones(),
        }
    )
    # "the email" is as likely a message as an address, and "the phone" a product.
    | choice(
        {
            "every email|each email|every e-mail|the contact email": ExtractEmails(),
            "contact numbers|the contact numbers|all contact numbers": ExtractPhones(),
        }
    )
)

both = (determiners >> phrase("contact details|contact info|contact information")).result(
    [ExtractEmails(), ExtractPhones()]
)
