/** Stands where content will be, or says why it will not. */
export const Pending = ({ problem }: { problem?: string }) =>
  problem ? <p class="fault plain">{problem}</p> : <div class="loading" aria-busy="true" />;
