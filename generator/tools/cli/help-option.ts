export const HELP = /^(-h|--?help)$/;
