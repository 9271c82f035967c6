"""What a run asks of its user before it goes on. The server and the extension both hold to it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from taskpilot.targets import Target

# Matched against the lower-cased name of what is clicked, in Python and in the browser alike.
COMMITTING_WORDS = (
    r"^(?:yes,? )?(?:submit|send|re-?send|pay|buy|purchase|order(?! (?:history|details|status|by))"
    r"|place|checkout|check out|confirm|complete|finish|delete|remove|erase|discard|destroy|trash"
    r"|empty|revoke|publish|post|tweet|save|create|update|register|sign up|subscribe|unsubscribe"
    r"|book|reserve|transfer|withdraw|donate|approve|merge|deploy|invite|upgrade|deactivate"
    r"|terminate|wipe|refund|sell|ban|leave (?:the )?(?:team|group|organi[sz]ation)"
    r"|drop (?:table|data\w*)"
    r"|reply all|move to (?:the )?(?:trash|bin)|(?:reset|restore) (?:to )?factory|factory reset"
    r"|(?:cancel|close|end) (?:my |the |this )?(?:order|account|subscription|booking|plan)"
    r"|absenden|senden|bezahlen|kaufen|bestellen|löschen|speichern|envoyer|payer|acheter|commander"
    r"|supprimer|enregistrer|valider|enviar|pagar|comprar|eliminar|borrar|excluir|guardar|invia"
    r"|paga|acquista|elimina|verzenden|betalen|verwijderen|wyślij|usuń|отправить|оплатить|удалить)"
    r"(?![a-z])|(?:permanently|now|jetzt|zahlungspflichtig) (?:delete|pay|kaufen|bestellen)"
    r"|\b(?:and|&) (?:pay|send|submit|delete|publish)\b"
    r"|(?:löschen|abschicken|absenden|kaufen|bestellen|bezahlen|verwijderen|verzenden| sil"
    r"|click buy)$"
    r"|حذف|ادفع|إرسال|מחק|שלח|送信|購入|削除|注文|提交|发送|支付|删除|购买|결제|삭제|전송|제출"
)


class Gate(Struct, frozen=True, omit_defaults=True):
    """One thing to approve, with the real values that it would use."""

    label: str
    values: dict[str, str]
    step: int | None = None
    """The step that it opens, which must then be on this `origin` and have this `target`."""
    origin: str | None = None
    target: Target | None = None
    element: str | None = None
    """The name of the element, where the page had to be seen to know it."""


class Approval(Struct, frozen=True):
    id: str
    """Sent back to approve, so that consent covers only what was shown."""
    gates: list[Gate]
    kind: Literal["permission", "takeover", "unknown_outcome", "question"] = "permission"
    """Approving a `takeover` tries the step again; an `unknown_outcome`, goes on past it."""


class ApprovalAnswer(Struct, forbid_unknown_fields=True):
    approval_id: str
    answer: Annotated[str, Meta(max_length=2000)] = ""
    """The reply to a `question`."""
