// Whether a sign-in form or a CAPTCHA stands between the user and the page that they wanted.
import { findAll, isInSight } from "./dom";
import { TEXT_BOX } from "./resolve/kinds";
import { visibleText } from "./text";

const CHALLENGE = [
  "iframe[src*=captcha i]:not([src*='size=invisible'])",
  "iframe[src*=challenge i]",
  "iframe[title*=captcha i]",
  "iframe[title*=challenge i]",
  "img[src*=captcha i]",
  "[class*=captcha i]:not([class*=badge])",
  "[id*=captcha i]",
  "[data-sitekey]:not(button)",
].join();
const ASKS_FOR_A_HUMAN =
  /\b(verify|confirm|prove) (that )?you(.re| are) (a human|human|not a robot)|i.m not a robot|are you a robot/i;
const ASKS_TO_SIGN_IN =
  /\b(sign|log) ?(in|on)\b|anmeld|connexion|iniciar sesi|ログイン|登录|로그인/i;
const MOST_SIGN_IN_FIELDS = 3;
const LONGEST_WALL = 2_000;

export function barrier(): "login" | "captcha" | null {
  const text = visibleText(document.documentElement);
  const isSolved = findAll<HTMLInputElement>("[name$=-response]").some((answer) => answer.value);
  const hasChallenge =
    findAll(CHALLENGE).some(isInSight) ||
    (text.length < LONGEST_WALL && ASKS_FOR_A_HUMAN.test(text));
  if (hasChallenge && !isSolved) return "captcha";
  // A sign-in box in the corner of a full page bars nothing.
  const wall = findAll(":modal, [aria-modal=true]").find(isInSight);
  const boxes = findAll(TEXT_BOX, wall ?? document).filter(isInSight);
  const passwords = boxes.filter((box) =>
    box.matches("[type=password]:not([autocomplete=new-password])"),
  );
  const asksForName =
    boxes.length === 1 &&
    boxes[0]?.matches("[type=email], [autocomplete~=username]") &&
    ASKS_TO_SIGN_IN.test(document.querySelector("h1")?.textContent ?? "");
  const isSignIn = (passwords.length === 1 && boxes.length <= MOST_SIGN_IN_FIELDS) || asksForName;
  return isSignIn && (wall || text.length < LONGEST_WALL) ? "login" : null;
}
