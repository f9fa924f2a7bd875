// Looks up a key, with a value for when it is missing. The maps of LLVM 16 have no `lookup_or`.
#pragma once

namespace burin {

template <typename Map>
typename Map::mapped_type lookupOr(const Map& map, const typename Map::key_type& key,
                                   typename Map::mapped_type otherwise) {
  const auto found = map.find(key);
  return found == map.end() ? otherwise : found->second;
}

} // namespace burin
