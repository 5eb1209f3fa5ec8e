import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['target'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: 'error',
      'no-console': 'error',
      'no-restricted-syntax': [
        'error',
        {
          selector:
            'Identifier[name=/^(innerHTML|outerHTML|insertAdjacentHTML)$/], TemplateElement[value.raw=/innerHTML/i]',
          message: "People's text stays text.",
        },
      ],
    },
  },
];
