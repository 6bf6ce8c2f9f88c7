export const PLAYER_ID = /^[^\p{Cc}\p{Cs}]{1,128}$/u;
