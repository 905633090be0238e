/** What commander would otherwise say in its own English. */
export const usage = {
  heading: {
    usage: 'Usage:',
    arguments: 'Arguments:',
    options: 'Options:',
    globalOptions: 'Global options:',
    commands: 'Commands:',
  },
  help: 'show help',
  version: 'show the version number',
  choices: 'choices: ',
  default: 'default: ',
  error: {
    unknownOption: "Unknown option '{{name}}'.",
    unknownCommand: "Unknown command '{{name}}'.",
    missingArgument: "Missing required argument '{{name}}'.",
    missingValue: "Option '{{name}}' needs a value.",
    missingOption: "Required option '{{name}}' was not given.",
    conflict: "Option '{{name}}' cannot be used with option '{{other}}'.",
    excess: 'Too many arguments. Expected {{expected}} but got {{received}}: {{values}}.',
    badOption: "Option '{{name}}' argument '{{value}}' is invalid.",
    badArgument: "The value '{{value}}' is invalid for argument '{{name}}'.",
    allowed: 'Allowed choices are {{choices}}.',
    suggestion: 'Did you mean {{names}}?',
  },
} as const;
