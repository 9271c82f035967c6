"""Commands that suit a page, best first."""

from taskpilot.facts import PageSurvey

_MOST = 4
_ARTICLE_CHARACTERS = 600


def suggest(page: PageSurvey) -> list[str]:
    is_article = page.paragraph_characters >= _ARTICLE_CHARACTERS
    has_table = page.table_rows > 1
    fits = {
        "Fill this form with my details": page.fields > 2,
        "Export the table to CSV": has_table,
        "Export the list to Excel": page.cards > 3 and not has_table,
        "Save this article as Markdown": is_article,
        "Get the emails and phone numbers": page.emails and page.phones,
        "Get every email address": page.emails and not page.phones,
        "Get the phone numbers": page.phones and not page.emails,
        "Export the table to Excel": has_table,
        "Summarise this page": is_article,
        "Copy the main text": is_article,
        "List the images": page.images > 2,
        "List all links": page.links > 0,
        "Take a screenshot": True,
        "Get the metadata": True,
    }
    return [command for command, suits in fits.items() if suits][:_MOST]
