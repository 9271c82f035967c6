"""The words that forms use for a title and for a gender."""

from taskpilot_api.pages.forms.folding import folded

_MALE = [
    "Male", "Man", "M", "Männlich", "Mann", "Homme", "Masculin", "Hombre", "Masculino", "Maschio",
    "Uomo", "Maschile", "Homem", "Mężczyzna", "Mand", "Mies", "Muž", "Мужской", "Муж", "Erkek",
    "Άνδρας", "男性", "男", "남성", "남자", "남", "Nam", "ชาย", "Laki-laki", "Pria", "पुरुष",
]  # fmt: skip
_FEMALE = [
    "Female", "Woman", "F", "Weiblich", "Frau", "Femme", "Féminin", "Mujer", "Femenino",
    "Femmina", "Donna", "Femminile", "Feminino", "Mulher", "Vrouw", "Kobieta", "Kvinna", "Kvinde",
    "Kvinne", "Nainen", "Žena", "Женский", "Жен", "Kadın", "Γυναίκα", "女性", "女", "여성",
    "여자", "여", "Nữ", "หญิง", "Perempuan", "Wanita", "महिला",
]  # fmt: skip
_MR = [
    "Mr", "Herr", "Monsieur", "Señor", "Sr", "Signor", "Signore", "Sig", "Senhor", "Dhr",
    "De heer", "Meneer", "Pan", "Bay",
]  # fmt: skip
# Other languages have one title for women, whether they are married or not.
_MADAM = [
    "Frau", "Madame", "Mme", "Señora", "Sra", "Signora", "Sig.ra", "Senhora", "Mevr", "Mevrouw",
    "Pani", "Paní", "Bayan",
]  # fmt: skip


def _is_among(text: str, words: list[str]) -> bool:
    return folded(text) in map(folded, words)


def sex_spellings(sex: str) -> list[str]:
    """Some forms ask for a gender by offering titles."""
    for words, titles in ((_MALE, _MR), (_FEMALE, ["Ms", *_MADAM])):
        if _is_among(sex, words):
            # A lone letter stands for the other gender in some languages.
            return [*([sex] if len(sex) > 1 else []), *(w for w in words if w != "M"), *titles, sex]
    return [sex]


def title_spellings(title: str, sex: str, *, is_choice: bool) -> list[str]:
    if not title and is_choice:
        title = "Mr" if _is_among(sex, _MALE) else "Ms" if _is_among(sex, _FEMALE) else ""
    if _is_among(title, _MR):
        return [title, *_MR]
    if _is_among(title, ["Ms", "Mrs", "Miss", *_MADAM]):
        return [title, *_MADAM, "Ms"]
    return [title] if title else []
