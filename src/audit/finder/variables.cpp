#include "audit/finder/variables.h"

#include <algorithm>

#include "audit/finder/effects.h"

namespace lanecheck::audit {
namespace {

constexpr long long kMostElements = 16;
constexpr size_t kMostParts = 24;

bool is_number(CXType type) {
  const bool is_integer =
      type.kind >= CXType_Bool && type.kind <= CXType_LongLong && type.kind != CXType_UInt128;
  return is_integer || type.kind == CXType_Float || type.kind == CXType_Double ||
         type.kind == CXType_Enum;
}

bool is_reference(CXType type) {
  return type.kind == CXType_LValueReference || type.kind == CXType_RValueReference;
}

// The fields of RECORD that every way of making it gives a value, or leaves for the audit to mark
// as unset.
std::vector<Cursor> trusted_fields(const Cursor& record) {
  std::vector<Cursor> fields;
  std::vector<Names> set_by_constructors;
  for (const Cursor& member : record.children()) {
    if (member.kind() == CXCursor_FieldDecl && !member.name().empty()) {
      fields.push_back(member);
    } else if (member.kind() == CXCursor_Constructor &&
               clang_CXXMethod_isDeleted(member.raw()) == 0 &&
               clang_CXXConstructor_isCopyConstructor(member.raw()) == 0 &&
               clang_CXXConstructor_isMoveConstructor(member.raw()) == 0) {
      const Cursor definition(clang_getCursorDefinition(member.raw()));
      set_by_constructors.push_back(effects_of(definition).mentioned);
    }
  }
  const bool is_plain = clang_isPODType(record.type()) != 0 ||
                        (record.kind() == CXCursor_ClassTemplate && set_by_constructors.empty());
  const auto is_doubtful = [&](const Cursor& field) {
    const auto sets = [&](const Names& names) { return names.count(field.name()) > 0; };
    const bool has_default = field.text().find_first_of("={") != std::string_view::npos;
    return !is_plain && !has_default &&
           (set_by_constructors.empty() ||
            !std::all_of(set_by_constructors.begin(), set_by_constructors.end(), sets));
  };
  fields.erase(std::remove_if(fields.begin(), fields.end(), is_doubtful), fields.end());
  return fields;
}

void add_parts(std::vector<Part>& parts, const std::string& expression, CXType type) {
  if (parts.size() == kMostParts || clang_isVolatileQualifiedType(type) != 0) {
    return;
  }
  const Cursor declaration(clang_getTypeDeclaration(type));
  if (is_number(type)) {
    parts.push_back({expression, false, type.kind == CXType_Float || type.kind == CXType_Double});
  } else if (type.kind == CXType_Unexposed || type.kind == CXType_Auto ||
             type.kind == CXType_Dependent) {
    // An instance of a class template, such as View<T>, is never a number.
    if (clang_Type_getNumTemplateArguments(type) <= 0) {
      parts.push_back({expression, true, true});
    }
  } else if (type.kind == CXType_ConstantArray && clang_getArraySize(type) <= kMostElements) {
    for (long long index = 0; index < clang_getArraySize(type); ++index) {
      add_parts(parts, expression + "[" + std::to_string(index) + "]",
                clang_getCanonicalType(clang_getArrayElementType(type)));
    }
  } else if (type.kind == CXType_Record && declaration.kind() != CXCursor_UnionDecl &&
             declaration.name() != "__va_list_tag") {
    for (const Cursor& field : trusted_fields(declaration)) {
      // A library's own fields start with an underscore, and differ between its versions.
      if (clang_getCXXAccessSpecifier(field.raw()) <= CX_CXXPublic && field.name()[0] != '_') {
        add_parts(parts, expression + "." + field.name(), field.type());
      }
    }
  }
}

Variable described(const std::string& name, const std::string& expression, CXType type) {
  Variable variable;
  variable.name = name;
  if (is_reference(type)) {
    type = clang_getCanonicalType(clang_getPointeeType(type));
    variable.shared_with = clang_isConstQualifiedType(type) != 0 ? "host threads" : "any thread";
  }
  add_parts(variable.parts, expression, type);
  if (variable.parts.empty()) {
    variable.left_out = type.kind == CXType_Pointer                ? "address"
                        : clang_isVolatileQualifiedType(type) != 0 ? "race"
                                                                   : "type";
  }
  return variable;
}

}  // namespace

Variable variable_of(const Cursor& declaration) {
  Variable variable = described(declaration.name(), declaration.name(), declaration.type());
  variable.offset = declaration.place().offset;
  variable.is_automatic = !is_reference(declaration.type()) &&
                          clang_Cursor_hasVarDeclGlobalStorage(declaration.raw()) != 1;
  variable.may_be_unset = declaration.kind() == CXCursor_VarDecl && starts_unset(declaration);
  // A parameter that is written as an array is a pointer.
  if (declaration.kind() == CXCursor_ParmDecl &&
      clang_getArrayElementType(declaration.type()).kind != CXType_Invalid) {
    variable.left_out = "address";
  }
  // A pack of parameters is no value.
  if (declaration.text().find("...") < declaration.text().find_first_of("=({")) {
    variable.left_out = "type";
  }
  if (clang_Cursor_hasVarDeclGlobalStorage(declaration.raw()) == 1) {
    variable.shared_with = "any thread";
  }
  if (is_gpu_shared(declaration)) {
    variable.left_out = "race";
  }
  return variable;
}

bool is_gpu_shared(const Cursor& declaration) {
  const std::vector<Cursor> parts = declaration.children();
  return std::any_of(parts.begin(), parts.end(),
                     [](const Cursor& part) { return part.kind() == CXCursor_CUDASharedAttr; });
}

Scope members_of(const Cursor& method) {
  Scope members;
  // In a constructor or a destructor, some of them do not exist.
  const bool is_method = method.kind() == CXCursor_CXXMethod ||
                         clang_getTemplateCursorKind(method.raw()) == CXCursor_CXXMethod;
  if (!is_method || clang_CXXMethod_isStatic(method.raw()) != 0 ||
      method.parent().kind() == CXCursor_UnionDecl) {
    return members;
  }
  for (const Cursor& field : trusted_fields(method.parent())) {
    Variable& member =
        members.emplace_back(described(field.name(), "this->" + field.name(), field.type()));
    member.is_member = true;
    const bool is_steady = clang_CXXMethod_isConst(method.raw()) != 0 &&
                           clang_CXXField_isMutable(field.raw()) == 0 &&
                           member.shared_with != "any thread";
    member.shared_with = is_steady ? "" : "any thread";
  }
  return members;
}

bool starts_unset(const Cursor& declaration) {
  if (clang_Cursor_hasVarDeclGlobalStorage(declaration.raw()) == 1) {
    return false;
  }
  const Cursor value(clang_Cursor_getVarDeclInitializer(declaration.raw()));
  if (clang_Cursor_isNull(value.raw()) != 0) {
    return true;
  }
  // The call of a constructor that does nothing has no text of its own.
  return value.text() == declaration.name() && clang_isPODType(declaration.type()) != 0;
}

void hide(Scope& scope, const std::string& name) {
  const auto is_hidden = [&](const Variable& other) {
    return other.name == name && !other.is_member;
  };
  scope.erase(std::remove_if(scope.begin(), scope.end(), is_hidden), scope.end());
}

}  // namespace lanecheck::audit
