// What the worker sends. The classes in its package `screens` build these.

export type Mark = 'YES' | 'IF_NEED_BE' | 'NO';
export type Option = { value: string; label: string; hint?: string; warning?: string };
export type Contact = { name: string; email: string; confirmed?: boolean };
export type Step = { step: string; label: string; suggested: boolean };
export type Person = { email: string; need: string };
export type QrCode = { link: string; size: number; path: string };
export type Cell = { slot: number; hours: string; theirs: string; mark: Mark; busy: boolean; fresh: boolean };
export type KeyChoice = { asKeyholder: string; asGuest: string; keyholders: Contact[] };
export type ChatLine = { sender: string; mine: boolean; time: string; text: string };

export interface State {
  me?: Contact;
  loading: boolean;
  /** Whether this browser has a step to take that others wait for. */
  working: boolean;
  revoked: boolean;
  trouble: string;
  notices: string[];
  meetings: {
    id: string;
    title: string;
    by: string;
    summary: string;
    decided: boolean;
    needsMe: boolean;
    unread: number;
  }[];
  open?: Preview | Meeting;
}

interface Heading {
  id: string;
  title: string;
  notes: string;
  facts: string;
  organiser: string;
  needsApp: boolean;
  answer?: Answer;
}

export interface Preview extends Heading {
  joined?: undefined;
  ended: boolean;
  invitedOnly: boolean;
}

export interface Meeting extends Heading {
  joined: true;
  shares: boolean;
  mustAnswer: boolean;
  keepLink: boolean;
  tooLate?: boolean;
  beforeAnswering: string;
  keyChoice?: KeyChoice;
  progress?: { done: number; total: number };
  notices: string[];
  outcome: Outcome;
  tools: Step[];
  turnout: string;
  unconfirmed: string;
  people: { name: string; status: string; done: boolean }[];
  chat?: { writable: boolean; version: string };
}

export interface Answer {
  version: string;
  edits: string[];
  threeWay: boolean;
  zone: string;
  fresh: boolean;
  none: boolean;
  counts: string;
  reveals: string;
  ranked: boolean;
  ties: boolean;
  ranking: { slot: number; label: string; place: string }[];
  days: { weekday: string; date: string; cells: Cell[] }[];
}

export interface Outcome {
  state: string;
  tone: 'PLAIN' | 'WARNING' | 'SUCCESS';
  headline: string;
  text: string;
  aside: string;
  picks: boolean;
  exports: boolean;
  winners: { value: string; day: string; hours: string; remarks: string[] }[];
  steps: Step[];
}

export interface Question {
  title?: string;
  text: string;
  confirm: string;
  input?: 'deadline' | 'people';
  label?: string;
  options?: Option[];
  chosen?: string;
}

export interface Message {
  title: string;
  explanation: string;
  recipients: string;
  subject: string;
  body: string;
  mailto: string;
  code?: QrCode;
}

export type Listed = 'minutes' | 'zone' | 'keyholders' | 'fallbacks' | 'levels' | 'least' | 'quorum';

export interface Form extends Record<Listed | 'title' | 'place' | 'notes' | 'typed' | 'rule' | 'deadline', string> {
  /** Each is a date, or a date and a time of day behind a "T". */
  slots: string[];
  people: Person[];
  open: boolean;
  attending: boolean;
  closed?: boolean;
}

export interface Choices extends Record<Listed | 'rules', Option[]> {
  summary: string;
  hasRanks: boolean;
}

export type Opened =
  | { kind: 'server' }
  | { kind: 'meeting'; id: string; joined: boolean; shown: boolean }
  | { kind: 'personal'; email: string };

type Plain =
  | 'open'
  | 'visit'
  | 'decline'
  | 'chat.send'
  | 'form.check'
  | `answer.${'begin' | 'discard' | 'move' | 'all' | 'send'}`
  | `link.${'register' | 'join' | 'restore'}`
  | `account.${'kept' | 'rename' | 'code' | 'confirm' | 'mail' | 'erase' | 'delete'}`;

/** Each request's answer. */
export interface Operations extends Record<Plain, object> {
  'answer.mark': { mark: Mark; said: string };
  'answer.calendars': { summary: string; problems: string[] };
  'step.ask': Question;
  'step.take': { message?: Message; form?: Form };
  invitation: Message;
  export: { name: string; content: string };
  'form.blank': Form;
  'form.editing': Form;
  'form.choices': Choices;
  'form.people': { people: Person[] };
  'form.suggestions': { rest: string; options: Option[] };
  'form.submit': { id?: string; advice?: string[] };
  'chat.lines': { earlier: boolean; lines: ChatLine[] };
  'link.open': Opened;
  'account.link': QrCode;
  'account.check': { mail: 'NOT_OFFERED' | 'UNCONFIRMED' | 'ON' | 'OFF' };
}
