/** Drops the name of the argument from a refusal. The user never typed it. */
export function plainly(error: Error, subject = ""): Error {
  return new Error(error.message.replace(/^invalid parameter '.*?': /, subject && `${subject}: `));
}
