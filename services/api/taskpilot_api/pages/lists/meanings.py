"""What a value is, from the words in its markup and from how it reads."""

import re
from functools import cache, lru_cache

from taskpilot_api.pages.lists.boxes import Box

# Where several fit, the first wins: a "company-name" is a company.
_WORDS = {
    "Old price": "oldprice priceold wasprice pricewas was rrp msrp compareat pricecompare"
    " compareprice originalprice priceoriginal listprice strike strikethrough pricebefore",
    "Discount": "discount saving savings",
    "Shipping": "shipping delivery postage",
    "Unit price": "unitprice priceunit priceperunit",
    "Salary": "salary basesalary wage compensation pay",
    "Price": "price prices pricing cost preis prix precio prezzo fee fare rent",
    "Reviews": "reviewcount reviewscount ratingcount ratingscount numreviews",
    "Rating": "rating ratings ratingvalue reviewscore stars star",
    "Email": "email mail envelope",
    "Phone": "phone telephone tel",
    "Date": "date datetime datepublished dateposted startdate published pubdate timestamp calendar"
    " posted updated when",
    "Duration": "duration runtime",
    "Time": "time",
    "Company": "company companyname employer organization organisation hiringorganization",
    "Brand": "brand vendor manufacturer",
    "Seller": "seller merchant",
    "Author": "author byline username user poster creator reviewer writer nickname",
    "Address": "address streetaddress addr street",
    "Location": "location joblocation loc city town place locality addresslocality region where"
    " mapmarker mappin",
    "Venue": "venue",
    "Country": "country",
    "Job type": "jobtype employmenttype employment contract commitment",
    "Role": "role",
    "Department": "department dept",
    "SKU": "sku mpn",
    "Availability": "availability stock instock",
    "Tags": "tags tag chips chip keywords skills skill topics pills",
    "Category": "category categories cat genre genres",
    "Status": "status",
    "Badge": "badge badges ribbon sticker flag",
    "Comments": "comments commentcount replies",
    "Score": "score votes points",
    "Rank": "rank",
    "Year": "year",
    "Size": "sizes",
    "Colour": "colour colours",
    "Subtitle": "subtitle tagline",
    "Description": "description desc summary excerpt snippet teaser blurb abstract synopsis bio",
    "Name": "name",
    "Title": "title headline heading subject",
}
_MEANINGS = {word: name for name, words in _WORDS.items() for word in words.split()}
_RANKS = {name: rank for rank, name in enumerate(_WORDS)}
_BODY = frozenset({"content", "text", "body"})
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
# Utility classes describe looks, and classes of state describe the whole item.
_NOT_A_NAME = re.compile(
    r"(text|bg|font|border|place|duration|col|[dwh]|[mp][trblxy]?|has|is|no|with|select|rounded|fw"
    r"|items|justify|align|leading|tracking|shadow|whitespace|overflow|cursor|flex|views)-(?!field-)"
    r"|.*[:\[]"
)
_MODULE_CLASS = re.compile(r"([A-Za-z-]+)_([A-Za-z-]+)__[\w-]+")

_CURRENCY = (
    r"(?-i:[A-Z]{0,2}[$€£¥₹₽₩₺₪฿₫₴₦円元]|USD|EUR|GBP|CHF|CAD|AUD|NZD|JPY|INR|SEK|NOK|DKK|PLN|CZK|BRL"
    r"|MXN|AED|ZAR|Rs\.?|Rp|RM|kr\.?|zł|Kč|Ft|lei|руб\.?|р\.|грн\.?|TL|원"
    r"|ر\.س|د\.[إك]|ج\.م|ريال|درهم|SAR)"
)
_FIGURE = r"\d(?:[\d.,'’]|\s(?=\d{3}))*[kKM]?(?:-(?!\S))?"
MONEY = re.compile(rf"{_CURRENCY}\s?{_FIGURE}|{_FIGURE}\s?{_CURRENCY}(?![^\W\d])")
_BEFORE_A_PRICE = (
    r"(?:(?:starting |starts )?(?:from|at)|up to|only|just|now|was|rrp|msrp|(?:\w+ )?price|sale"
    r"|ab|nur|statt|dès|à partir de|desde|da|od|от|(?-i:[A-Z]{2,3}))"
)
_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\.?"
_IN_WORDS = {
    "Price": r"free|gratis|price on (?:request|application)|poa",
    "Date": r"(?:\D{0,15} )?an? [a-z]+ ago\b.{0,24}|(?:today|yesterday)[\d\W]*(?:[ap]m)?",
}
_LOOKS = {
    "Discount": r"(?:you )?save\b.{0,12}\d.*|[-−]\s?\d+\s?%|.{0,8}\d\s?%?\s?off",
    "Shipping": r".{0,20}\b(?:shipping|delivery|postage)\b.{0,20}",
    "Salary": rf"(?=.*(?:\b(?:per|an?) |/ ?)(?:year|annum|yr)\b|.*\dk\b)"
    rf"(?=.*(?:\d{{3}}|\dk)).{{0,8}}(?:{MONEY.pattern}).*",
    "Price": rf"(?:{_BEFORE_A_PRICE}:? )?(?:{MONEY.pattern})"
    r"(?:\s?(?:[-–—]|to)\s?\S+ ?\S{0,3})?\D{0,18}"
    rf"|{_IN_WORDS['Price']}",
    "Rating": r"[★☆⭐]+ ?[\d.,]*|(?:rated |rating:? )?\d[\d.,]* ?(?:(?:out of|/|of|von|sur) ?"
    r"(?:5|10)(?: stars?)?|stars?|[★⭐])(?: rating)?\.?",
    "Email": r"[\w.+-]+@[\w-]+\.[\w.-]+",
    "Date": r"\D{0,16}(?<![a-z])(?:\d{4}[-/.年]\d\d?[-/.月]\d\d?"
    r"|\d\d?[-/.]\d\d?[-/.](?:\d\d){1,2}(?![\d-])"
    rf"|\b\d\d?(?:st|nd|rd|th|\.)? {_MONTH}(?!\w)|\b{_MONTH} \d\d?(?:st|nd|rd|th)?\b"
    r"|\b\d\d?\.? (?:de )?[^\W\d]{3,10}\.?,? (?:de )?20\d\d\b|[^\W\d]{3,10} \d\d?, 20\d\d\b"
    rf"|\b{_MONTH} \d{{4}}|\b\d+ ?[a-z]+ ago\b).{{0,24}}|{_IN_WORDS['Date']}",
    "Time": r"\d\d?:\d\d ?(?:[ap]\.?m\.?)?(?: ?[-–] ?\d\d?:\d\d ?(?:[ap]\.?m\.?)?)?",
    "Duration": r"(?:\d+ ?(?:h|hrs?|hours?|mins?|minutes?)\b ?){1,2}(?:read)?",
    "Phone": r"(?=(?:\D*\d){9})[+(0][\d ().-]{8,20}|\d{3}[-. ]\d{3}[-. ]\d{4}",
    "Job type": r"(?:full|part)[- ]?time|contract|permanent|temporary|internship|freelance",
    "Availability": r"(?:in|out of|low) stock.*|sold out|(?:un)?available|only \d+ left.*",
    "Status": r"delivered|shipped|dispatched|pending|processing|cancell?ed|refunded|(?:un)?paid"
    r"|overdue|completed|in progress|approved|rejected|closed|resolved|(?:in)?active|draft",
    "Badge": r"(?:new|sale|on sale|hot|featured|popular|best ?seller|sponsored|promoted|urgent"
    r"|last few|limited|exclusive|clearance|top rated|new in|staff pick)!?",
    "Company": r".{2,40} (?:ltd|inc|llc|plc|gmbh|corp|co|labs|group)\.?",
    "Size": r"\d[\d.,]* ?(?:[kmgt]b|sq\.? ?(?:ft|m)|m²)",
    "Location": r"remote|on-?site|(?-i:[A-Z][\w .'-]+, (?:[A-Z]{2}|USA)(?: \d{5})?)",
    "Address": r"\d+\w? [\w .'-]+ (?:street|st|road|rd|avenue|ave|lane|drive|way|blvd)\b.{0,40}"
    r"|(?-i:\d+\w? [A-Z][\w .'-]+, [A-Z].+)|\D{3,40} \d+\w?, \d{4,5} \D+",
    "Author": r"(?:(?:posted|written) )?by (?-i:[A-Z])\S*(?: \S+){0,3}",
    "Website": r"(?:https?://|www\.)\S+|\(?[\w-]+(?:\.[\w-]+)*\.(?:com|org|net|io)(?:[/ ][/›\S]*)?",
    "Year": r"\(?(?:19|20)\d\d\)?",
    "Number": r"[(#+-]?\d[\d.,\s]*[kKM%]?\)?",
}
_ONLY_IN_FIGURES = ("Discount", "Salary", "Time", "Duration", "Phone", "Size", "Address", "Year")
_DIGIT = re.compile(r"\d")
_COUNTED = re.compile(r"\(?\d[\d.,]*[kK+]? ?([^\W\d]{2,14}?)s?\)?")
_KINDS = {"Location": "", "Status": "", "Company": "", "Salary": "Price", "Year": "Number"}
_LONGEST_LOOK = 70
_SENTENCE_END = tuple('.!?…。:”"')


@lru_cache(8192)
def words_in(markup: str) -> tuple[str, ...]:
    tokens = (token for token in markup.split() if not _NOT_A_NAME.match(token))
    return tuple(word.lower() for token in tokens for word in _WORD.findall(token))


def words_of(box: Box) -> tuple[str, ...]:
    tag = box.tag if "-" in box.tag else ""
    return words_in(f"{box.notes.field} {box.classes} {box.notes.id} {tag}")


@lru_cache(8192)
def meaning_in(markup: str) -> str:
    """In `price-card__title` the last part names the element, and the rest its surroundings."""
    names = []
    for token in markup.split():
        if module := _MODULE_CLASS.fullmatch(token):
            token = module[1] if module[2] in ("root", "wrapper", "container") else module[2]
        words = words_in(token.rpartition("__")[2])
        pairs = map(str.__add__, words, words[1:])
        names += [_MEANINGS[word] for word in (*words, *pairs) if word in _MEANINGS]
        if "title" in words[1:] and "Description" in names:
            return "Title"
    return min(names, key=_RANKS.__getitem__, default="")


def meaning_of(box: Box) -> str:
    tag = box.tag if "-" in box.tag or box.tag == "address" else ""
    said = meaning_in(box.notes.field) or meaning_in(box.classes) or meaning_in(tag)
    if said == "Author" and not _BODY.isdisjoint(words_of(box)):
        return ""
    return "Date" if box.tag == "time" and said in ("", "Time") else said


def is_field_name(text: str) -> bool:
    return text.lower().replace(" ", "") in _MEANINGS


@cache
def _looks(has_figures: bool) -> tuple[re.Pattern[str], list[str]]:
    """Most texts have no figures, and are spared the costly patterns."""
    looks = _LOOKS if has_figures else _LOOKS | _IN_WORDS
    names = [name for name in looks if has_figures or name not in _ONLY_IN_FIGURES]
    return re.compile("|".join(f"({looks[name]})" for name in names), re.I), names


@lru_cache(8192)
def look_of(text: str) -> str:
    """The name that such a value would have, such as Price, or Beds for "3 beds"."""
    if len(text) > _LONGEST_LOOK:
        return ""
    pattern, names = _looks(_DIGIT.search(text) is not None)
    if found := pattern.fullmatch(text):
        return names[(found.lastindex or 1) - 1]
    counted = _COUNTED.fullmatch(text)
    return f"#{counted[1].lower()}" if counted else ""


def is_sentence(text: str) -> bool:
    return len(text) > 120 or (text.endswith(_SENTENCE_END) and text.count(" ") >= 3)


def kind_of(text: str) -> str:
    """Its look, if the other values of its column could be expected to share that."""
    look = look_of(text)
    return _KINDS.get(look, look)
