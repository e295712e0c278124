import "abitype";

// Addresses come from the arcade as plain text, and are the keys of its maps.
declare module "abitype" {
  interface Register {
    addressType: string;
  }
}
