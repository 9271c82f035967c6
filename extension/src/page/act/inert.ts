// What the markup shows of a gesture that the user's own words did not choose.
import { fold } from "../../common/likeness";
import { closest, findIn, holds, outwards } from "../dom";
import { BUTTON, CHECKABLE, CONTROL, DIALOG, FORM } from "../resolve/kinds";
import { actionsIn, spaced } from "../resolve/meaning";

const SHOWS = "summary, [role=tab]";
const ONLY_LEADS = /^(view|next|back|search|edit|preview|log in|sign up|checkout|start|select)$/;
const ALSO_ACTS =
  /\b(destroy|del|rm|purge|wipe|signout|logoff|toggle|vote|upvote|downvote|like|star|flag|mark|claim|join|transfer|un(?!it|iv|der|read)\p{L}{3,})\b/u;
const GUARDED = /csrf|xsrf|nonce|token|sesskey|^(auth|sig|signature|_method)$/i;
const HANDLER =
  /^(on|@|x-on:|v-on:|(data-)?(hx|ng|up)-|wire:|phx-|jsaction$|ping$|data-(action|remote|ajax|confirm|method|turbo-(method|confirm|stream))$)/;
const SENDING_ATTRIBUTE = /^(data-)?(hx-(post|put|patch|delete)|remote|auto-?submit|submit-on)/;
const SENDING_SCRIPT = /submit|fetch|ajax|post|xmlhttp|beacon|save|delete|remove(?!Att|Class|\()/i;
const LONGEST_COMMAND = 4;

function attributesOf(element: Element, outermost: Element): Attr[] {
  return [...outwards(element)]
    .filter((at) => holds(outermost, at))
    .flatMap(({ attributes }) => Array.from(attributes));
}

function sends({ name, value }: Attr): boolean {
  return SENDING_ATTRIBUTE.test(name) || (HANDLER.test(name) && SENDING_SCRIPT.test(value));
}

/** "Log out" and "/items/3/delete" act. A title that merely has such a word in it does not. */
function soundsLikeActing(code: string): boolean {
  const words = fold(spaced(code)).replace(/\bnew\b/g, "");
  return (
    words.split(" ").length <= LONGEST_COMMAND &&
    (ALSO_ACTS.test(words) || actionsIn(words).some((action) => !ONLY_LEADS.test(action)))
  );
}

function isPlainLink(link: HTMLAnchorElement): boolean {
  const query = [...new URLSearchParams(link.search)];
  // What is searched for is no order to the site.
  const orders = query.flatMap(([key, value]) =>
    /^(q|s|query|search)$/.test(key) ? [] : [key, value],
  );
  const parts = [link, ...findIn(link, "*")];
  return (
    link.origin === location.origin &&
    !link.matches("[download], [role=button], [href=''], [href='#'], [href='#!'], [href='#0']") &&
    !parts.some(({ attributes }) =>
      Array.from(attributes).some(({ name }) => HANDLER.test(name)),
    ) &&
    !query.some(([key]) => GUARDED.test(key)) &&
    ![...`${link.pathname}/${link.hash}`.split("/"), ...orders].some(soundsLikeActing)
  );
}

/** A plain link within the site, a tab or a section's heading does nothing but show something. */
export function isInert(element: Element, name: string): boolean {
  const control = closest(element, CONTROL);
  if (!control) return false;
  const link = closest(element, "a[href]") as HTMLAnchorElement | undefined;
  const inner = findIn(control, `${BUTTON}, a[href]`);
  if (!control.matches(SHOWS))
    return control === link && !inner.length && isPlainLink(link) && !soundsLikeActing(name);
  const isHarmless = (part: Element) =>
    !(part as HTMLButtonElement).form || (part as HTMLButtonElement).type === "button";
  const leadsNowhere = (part: Element) =>
    !part.matches("a[href]:not([href^='#'])") || isPlainLink(part as HTMLAnchorElement);
  return [control, link ?? control, ...inner].every(
    (part) => isHarmless(part) && leadsNowhere(part) && !Array.from(part.attributes).some(sends),
  );
}

/** A switch that no button sends is a setting, which a script saves as soon as it is changed. */
export function isSetting(field: Element): boolean {
  if (!field.matches(CHECKABLE)) return false;
  const form = (field as HTMLInputElement).form ?? closest(field, `${FORM}, ${DIALOG}`);
  return !form || !findIn(form, BUTTON).some((button) => !button.matches(CHECKABLE));
}

/** The field, or the form around it, is marked up to send each change at once. */
export function sendsOnChange(field: Element): boolean {
  const form = closest(field, "form");
  const onForm = Array.from(form?.attributes ?? []);
  const awaitsChange = ({ name, value }: Attr) =>
    /change|input|auto-?submit/i.test(`${name} ${HANDLER.test(name) ? value : ""}`);
  return (
    attributesOf(field, closest(field, "label") ?? field).some(sends) ||
    (onForm.some(awaitsChange) && onForm.some(sends))
  );
}
