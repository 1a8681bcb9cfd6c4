const errors = ['no-undef', 'no-unused-vars', 'no-redeclare', 'no-unreachable', 'no-dupe-keys', 'no-var', 'prefer-const',
  'no-eval', 'no-implied-eval', 'no-new-func'];
const globals = ['document', 'window', 'location', 'Node', 'ResizeObserver', 'addEventListener', 'requestAnimationFrame',
  'history', 'navigator', 'getSelection', 'URLSearchParams', 'setTimeout', 'clearTimeout'];

export default [{
  languageOptions: {sourceType: 'script', globals: Object.fromEntries(globals.map(name => [name, 'readonly']))},
  rules: {
    ...Object.fromEntries(errors.map(rule => [rule, 'error'])),
    // Users' text must never be read as markup.
    'no-restricted-properties': ['error', ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map(property => ({property}))]
  }
}];
