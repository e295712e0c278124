/** A tank from the side, about 56 by 34, centred on the origin. */
export function Hull({ colour }: { colour: string }) {
  return (
    <g stroke="#0b2b21" stroke-width="2" stroke-linejoin="round">
      <rect x="8" y="-14" width="21" height="5" rx="2" fill={colour} />
      <path d="M-14-5v-5q0-7 8-7h10q8 0 8 7v5z" fill={colour} />
      <path d="M-24 4l4-9h40l4 9z" fill={colour} />
      <rect x="-27" y="3" width="54" height="14" rx="7" fill="#2c3a35" />
      <path d="M-18 10h37" stroke={colour} stroke-width="6" stroke-dasharray="0 12" stroke-linecap="round" />
    </g>
  );
}
