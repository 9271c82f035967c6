"""The words by which secrets are known, in English, German, French and Spanish."""

import re


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


NAMES = (
    r"pass ?(?:words?|code|phrase)|pwd?|passwd|pin|cv[vc]2?|security code|card number|api key"
    r"|token|secret|otp|one-time code|passwort|kennwort|mot de passe|contraseña|senha|wachtwoord"
    r"|hasło|пароль"
)
UNSPACED_NAMES = "密码|パスワード|비밀번호"
SECRET_NAME = re.compile(rf"\b(?:{NAMES})\b|{UNSPACED_NAMES}", re.IGNORECASE)
PROSE_NAMES = (
    r"(?:verification|2fa|mfa|sms|auth|authenticator|login|access|recovery|backup|pin) code"
    r"|(?:secret|private|access) key|pin number|geheimzahl|code secret|mdp|pass|clave"
)
SIGNING_IN = (
    r"(?:log|sign)(?:ged|ging|ed|ing)?(?: me| us)?[ -]?(?:in|on)(?:to)?|authenticate|credentials"
    r"|creds|anmelden|einloggen|(?:melde?|logge?) [dm]ich|connecte[rz]?(?:-(?:toi|moi|vous))?"
    r"|inici(?:a|ar|e) sesión"
)
USERS = (
    r"user(?: ?name)?|benutzer(?:name)?|nutzer(?:name)?|identifiant|utilisateur|usuario"
    r"|e-?mail|account"
)

NOT_ONLY_USERS = _set("email e-mail account")
EVERYDAY_NAMES = _set("pin token secret pass clave")
VERB_NAMES = _set("pin pass")
SHORT_FOR_PASSWORD = _set("pw pass mdp")

ARTICLES = _set(
    "the a an my our your his her their its this that these those new old current der die das dem "
    "den ein eine mein meine meinem meinen neue neues le la les un une mon ma mes ton votre "
    "nouveau el los una mi mis tu su nueva"
)
IS = _set(": = is 's ’s are was be ist lautet sind est es son")
AND = _set("and und et y &")
OR = _set("or oder ou o")
THEN = _set("then but so please dann bitte puis luego")
WITH = _set("with using mit avec con usando")
AS = _set("as als que comme como")
FROM = _set("from von de")
TO = _set("to auf zu à en par a por")
INTO = _set("in into as for als ins dans comme en como")
OF = _set("for of on at in to für von bei pour de du sur para del")
FIELDS = _set("field box input feld champ campo")
LEADS_TO_IS = _set("which should must will would i here now")
TYPING = _set(
    "type enter put use try paste fill gib tippe nutze verwende tape saisis utilise escribe usa "
    "introduce"
)
CHANGING = _set(
    "change set reset update make switch ändere setze changez modifie cambia cambiar establece"
)
LOOKING_UP = _set("about search find up google explain for nach über suche cherche busca sobre")
BEFORE_A_VERB = _set("i to always never also just we you not don't")
NAMING = _set("called name named label scope scopes permissions expire heißen nom nombre")
CODES = _set("code codes código bestätigungscode sicherheitscode")
CODE_CARRIERS = _set(
    "sms text texted phone authenticator app digit digits sent received receive get got emailed "
    "email verification two-factor erhalten bekommen reçu recibido recibiste verificación"
)
PUBLIC_CODES = _set("discount promo coupon voucher postal zip post country area product source")

TOPICS = _set(
    "reset resets recovery change changes setting settings policy policies rule rules manager "
    "managers strength expiry expiration requirement requirements protection protected length "
    "hint hashing rotation page form tab link button section prompt limit limits usage count santa "
    "richtlinie richtlinien ändern zurücksetzen vergessen oublié olvidada"
)
"""After a secret's name, these make it a subject: a "password policy" is no password."""
STATES = _set(
    "expired expires expiring wrong incorrect correctly invalid valid weak strong secure safe "
    "required missing empty blank visible hidden saved stored changed set same different not too "
    "still already being unknown known forgotten working ok okay fine ready needed enabled "
    "disabled something long short abgelaufen falsch zurück nicht expiré incorrecta segura"
)
WAYS_IN = _set(
    "google github gitlab microsoft apple facebook linkedin okta auth0 sso saml oauth oauth2 2fa "
    "mfa two-factor passkey 1password bitwarden lastpass chrome firefox"
)
_GRAMMAR = _set(
    "if when what where how who why it me him them there again has have had by without after "
    "before first twice only no an um wo aus im qui quel cuál"
)
ORDINARY = _GRAMMAR.union(
    ARTICLES, IS, AND, OR, THEN, WITH, AS, FROM, TO, INTO, OF, FIELDS, LEADS_TO_IS, TOPICS, STATES
)
