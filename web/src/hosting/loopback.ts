/** Whether this address leads to the computer that it is used on. */
export function isLoopback({ hostname }: URL | Location): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
}
