// A message in the reader's language, as in language.py. Write it as one string in double quotes,
// straight after the bracket: that is how `words_of` in player.py finds it, to make WORDS.

export function say(message, places = {}) {
  const text = Object.hasOwn(WORDS, message) ? WORDS[message] : message;
  return text.replace(/\{(\w+)\}/g, (_, name) => places[name]);
}
