// Whether a page's message says that something went wrong.

/** Words that mean trouble wherever they newly appear. */
const SURELY_WRONG =
  /\b(is required|are required|is not valid|is invalid|invalid \w+|must (be|contain|have|match)|(do|does)(n.t| not) match|already (been )?(taken|in use|exists|registered)|(is|was) (incorrect|declined|rejected)|could(n.t| not) (be )?\w+|failed to|unable to|incorrect (user|e-?mail|password|code)\w*|(payment|login|upload|save|request|submission) failed|insufficient \w+|fehlgeschlagen|no se (pudo|ha podido)|a échoué|went wrong|try again|(can.t|cannot) be (blank|empty)|please (enter|provide|fill in) (a valid|your))\b/i;
/** Words that mean trouble in an alert. */
const LIKELY_WRONG =
  /\b(errors?|invalid|required|incorrect|wrong|failed|failure|denied|declined|expired|missing|sorry|out of stock|sold out|taken|(not have|no) permission|forbidden|unauthori[sz]ed|refused|rejected|locked|exceed\w*|impossible|unavailable|not (allowed|found|saved|sent|available|valid)|can.t|cannot|must|too (short|long|many|large|big)|please (enter|select|choose|fill|provide|correct|accept|check the)|fehler|ungültig|erforderlich|erreur|invalide|obligatoire|obligatorio|inválid[oa]|errore|ongeldig)\b|エラー|错误|오류|ошибка/i;
export const REASSURING =
  /\b(no|0|without) errors?\b|success|thank(s| you)|be undone|fields marked|marked .{0,20}required/i;

export function soundsWrong(text: string): boolean {
  return (SURELY_WRONG.test(text) || LIKELY_WRONG.test(text)) && !REASSURING.test(text);
}

export function isSurelyWrong(text: string): boolean {
  return SURELY_WRONG.test(text) && !REASSURING.test(text);
}
