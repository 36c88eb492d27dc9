// The theme follows the system until the user picks the other one.

const KEY = 'lanner.theme';
const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
const systemTheme = () => (systemIsDark.matches ? 'dark' : 'light');

export function applyTheme() {
  document.documentElement.dataset.theme = localStorage.getItem(KEY) ?? systemTheme();
  document.dispatchEvent(new Event('themechange'));
}

export function switchTheme() {
  const other = document.documentElement.dataset.theme === 'dark' ? 'light' : 'dark';
  if (other === systemTheme()) localStorage.removeItem(KEY);
  else localStorage.setItem(KEY, other);
  applyTheme();
}

systemIsDark.addEventListener('change', applyTheme);
