// What LLVM 16's maps lack.
#pragma once

namespace burin {

template <typename Map>
typename Map::mapped_type lookupOr(const Map& map, const typename Map::key_type& key,
                                   typename Map::mapped_type otherwise) {
  const auto found = map.find(key);
  return found == map.end() ? otherwise : found->second;
}

} // namespace burin
