#pragma once

#include "dialect/tt.h"

#include "dialect/simt_dialect.h.inc"
#include "dialect/simt_enums.h.inc"
#define GET_OP_CLASSES
#include "dialect/simt_ops.h.inc"
