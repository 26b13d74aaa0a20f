// Calls to the site. A refusal becomes an Error whose message is fit to show.
import { gettext } from "./i18n.js";

export const offlineError = () => new Error(gettext("No connection. Try again when it is back."));

export async function request(path, body, more = {}) {
  const headers = { Accept: "application/json", "Accept-Language": document.documentElement.lang, "X-CSRFToken": csrfToken() };
  const isForm = body instanceof URLSearchParams;
  const options = body ? { method: "POST", body: isForm ? body : JSON.stringify(body) } : {};
  let response, answer;
  try {
    response = await fetch(path, { headers, ...options, ...more });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    throw offlineError();
  }
  if (!response.ok) throw Object.assign(new Error(answer.message), { code: answer.error });
  return answer;
}

// The cookie is preferred: signing in from another tab changes it.
export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? document.body.dataset.csrf;

export const savePreference = (name, value) => request("/preferences/", new URLSearchParams({ [name]: value }));
