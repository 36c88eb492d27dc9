import { keepToken } from '../server/http.js';
import { logIn, resumeSession } from '../server/session.js';
import { h } from '../lib/dom.js';
import { fieldGrid, form, textField, valuesOf } from '../ui/form.js';
import { button, notice } from '../ui/parts.js';

/** The token in the server's link, or in the fragment of it. */
export const tokenIn = (link) => /#token=([!-~]+)$/.exec(link)?.[1];

const METHODS = {
  password: {
    about: 'Use your account on this queue manager.',
    fields: () => [
      textField('user', 'User', { required: true, wide: true, autocomplete: 'username' }),
      textField('password', 'Password', {
        required: true,
        wide: true,
        type: 'password',
        autocomplete: 'current-password',
      }),
    ],
    submit: ({ user, password }) => logIn(user, password),
  },
  token: {
    about: 'This queue manager has no users. Open the link that it printed when it started, or paste that link here.',
    fields: () => [
      textField('token', 'Link or token', { required: true, wide: true, type: 'password', pattern: '\\s*[!-~]+\\s*' }),
    ],
    submit({ token }) {
      keepToken(tokenIn(token.trim()) ?? token.trim());
      return resumeSession();
    },
  },
};

export function loginPage(methodName, reason, loggedIn) {
  const method = METHODS[methodName] ?? METHODS.password;
  const fields = method.fields();
  const submit = () => method.submit(valuesOf(fields)).then(loggedIn);
  return h(
    'main.login',
    h(
      'div.card',
      h('img', { src: 'logo.svg', alt: '', width: 44, height: 44 }),
      h('h1', 'Log in to Lanner'),
      h('p.about', method.about),
      form(
        [reason && notice('calm', reason), fieldGrid(fields)],
        button('Log in', { type: 'submit', look: 'primary' }),
        submit,
      ),
    ),
  );
}
