/** What a player's secret for one room's seals is derived for. It is apart from the cryptography, which loads on demand. */
export const purposeOfTheSeals = (topic: string) => `seals of ${topic}`;
