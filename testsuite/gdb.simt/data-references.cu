// Names for objects that live elsewhere, all seen from inside one lambda.
// lc-launch: 1 x 37
#include <lanecheck/simt.h>

constexpr int threads = 37;

struct Link {
  int payload;
  const Link* next;
};

__global__ void kernel(int* results) {
  const int id = static_cast<int>(threadIdx.x);
  const int copied = 2 * id;
  int shared_with_lambda = 3 * id;
  const Link tail = {4 * id, nullptr};
  const Link head = {5 * id, &tail};
  const auto visit = [copied, &shared_with_lambda](const Link& link, int& result, int&& temporary) {
    const Link* const second = link.next;
    const char* const name = link.payload % 2 == 0 ? "even" : "odd";
    // lc-mark: in_lambda
    // lc-lanes: 1
    // lc-hits: 1
    // lc-value: copied == 2 * tid
    // lc-value: shared_with_lambda == 3 * tid + 1
    // lc-value: link.payload == 5 * tid
    // lc-value: result == 100 + tid
    // lc-value: temporary == 6 * tid
    // lc-value: *second == {.payload = 4 * tid, .next = nullptr}
    // lc-value: link.next->payload == 4 * tid
    // lc-value: name[0] == (tid % 2 ? 'o' : 'e')
    // lc-value: name == (tid % 2 ? "odd" : "even")
    result += copied + shared_with_lambda + link.payload + temporary + second->payload + name[0];
  };
  // A capture by reference must show this change.
  shared_with_lambda += 1;
  results[id] = 100 + id;
  visit(head, results[id], 6 * id);
}

int expected(int id) { return 21 * id + 101 + (id % 2 == 0 ? 'e' : 'o'); }

int main() {
  const lanecheck::DeviceArray<int> results(threads);
  kernel<<<1, threads>>>(results.data());
  return lanecheck::count_wrong(results, expected);
}
