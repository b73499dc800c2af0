/** The end of a question, where its comments are listed. */
export const ReviewSlot = () => null;
